//go:build lucas_collect

package machine

const collectAlways = true
