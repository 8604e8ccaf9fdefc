// Package plural puts a count before a noun, for messages.
package plural

import (
	"fmt"
	"strings"
)

// Of returns a phrase such as "1 disc", "3 discs" or "2 queries".
func Of[N int | int64 | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
