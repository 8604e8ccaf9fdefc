package golden

import (
	"regexp"
	"sync"
)

// pattern compiles an expression on its first use, so that importing the package slows no start-up.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
