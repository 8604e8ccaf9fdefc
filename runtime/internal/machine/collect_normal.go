//go:build !lucas_collect

package machine

// collectAlways, set by the build tag lucas_collect, forces collections: see forcing.
const collectAlways = false
