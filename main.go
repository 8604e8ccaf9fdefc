// Lucas runs Prolog programs, and checks their answers.
package main

import (
	"embed"
	"os"

	"github.com/lucas/lucas/internal/cli"
)

//go:embed testdata/hanoi*.out
var hanoiGolden embed.FS

func main() { os.Exit(cli.Main(hanoiGolden)) }
