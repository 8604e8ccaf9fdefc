//go:build !lucas_collect

package machine

// collectAlways, set by the build tag lucas_collect, runs the collector at every chance.
const collectAlways = false
