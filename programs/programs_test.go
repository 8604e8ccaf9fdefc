package programs_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/lucas/lucas/programs"
	"github.com/lucas/lucas/runtime/golden"
	"github.com/lucas/lucas/runtime/prolog"
)

func TestEachProgramAgreesWithItsTwin(t *testing.T) {
	for _, p := range programs.All() {
		t.Run(p.Name, func(t *testing.T) {
			var got, want strings.Builder
			program, warnings, err := prolog.Compile(t.Context(), prolog.Text(p.Name, p.Source), prolog.WithOutput(&got))
			if err != nil || len(warnings) > 0 {
				t.Fatal(err, warnings)
			}
			for _, size := range []int{0, 1, 2, 3, 4, 7, p.Sizes[0]} {
				got.Reset()
				want.Reset()
				if proved, err := prolog.Holds(t.Context(), program, p.Goal(size), nil); !proved || err != nil {
					t.Fatalf("%s: proved %v, error %v", p.Goal(size), proved, err)
				}
				if err := p.Twin(&want, size); err != nil || got.String() != want.String() {
					t.Fatalf("%s printed\n%s\nand its twin, with error %v,\n%s", p.Goal(size), &got, err, &want)
				}
			}
		})
	}
}

func TestGoldenFiles(t *testing.T) {
	golden.Test(t, ".", golden.Options{})
}

type closedWriter struct{}

func (closedWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestTwinsReportErrors(t *testing.T) {
	for _, p := range programs.All() {
		if err := p.Twin(closedWriter{}, p.Sizes[1]); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s, writing to a closed pipe: %v", p.Name, err)
		}
		for _, size := range []int{-1, p.MaxSize + 1} {
			if p.Twin(io.Discard, size) == nil {
				t.Errorf("%s accepted size %d", p.Name, size)
			}
		}
	}
}
