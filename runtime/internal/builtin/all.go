// Package builtin holds the predicates that are written in Go: a file for each section of the
// standard or other topic, and in it a row for each predicate.
package builtin

import "github.com/lucas/lucas/runtime/internal/machine"

// Section is the rows of one topic, under its title in the reference.
type Section struct {
	Title string
	Rows  []machine.Builtin
}

// Sections lists every builtin, in the order of the reference.
var Sections = []Section{
	// Control and the database.
	{"Control", controlBuiltins},
	{"Clauses", databaseBuiltins},
	{"All solutions", solutionBuiltins},

	// Terms, arithmetic and text.
	{"Unification", unifyBuiltins},
	{"Type tests", typeTestBuiltins},
	{"Comparing terms", orderBuiltins},
	{"Sorting", sortBuiltins},
	{"Making and taking apart terms", termBuiltins},
	{"Length and membership", listBuiltins},
	{"Arithmetic", arithmeticBuiltins},
	{"Atoms and numbers as text", atomBuiltins},
	{"Strings", stringBuiltins},
	{"Character types", charTypeBuiltins},

	// Reading and writing terms.
	{"Reading terms", readBuiltins},
	{"Writing terms", writeBuiltins},
	{"Listing clauses", listingBuiltins},
	{"Operators and character conversion", operatorBuiltins},

	// Streams, formatting, flags and the system.
	{"Streams", streamBuiltins},
	{"Characters and bytes", charIOBuiltins},
	{"Reading text", textIOBuiltins},
	{"Formatted output", formatBuiltins},
	{"Global variables", globalBuiltins},
	{"Time and the environment", systemBuiltins},
	{"Flags", flagBuiltins},

	// Grammars.
	{"Grammar rules", grammarBuiltins},

	// Constraints, tables and help.
	{"Tabling", tableBuiltins},
	{"Attributed variables", attvarBuiltins},
	{"Subterms", libraryBuiltins},
	{"Tracing", traceBuiltins},
}
