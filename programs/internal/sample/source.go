package sample

import _ "embed"

// Source is the text of [PrintSorted]. It counts as part of a sorting twin, since
// the Prolog programs hold their own generator.
//
//go:embed sample.go
var Source string
