package lib

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lucas/lucas/runtime/internal/builtin"
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/cases/*.pl")
	if p := os.Getenv("CASES"); p != "" {
		paths = []string{p}
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			w := Base().NewWorld()
			loadCases(t, w, "testdata/judge.pl")
			for _, c := range loadCases(t, w, path) {
				ctx, cancel := context.WithTimeout(t.Context(), 60*time.Second)
				m := w.NewMachine(ctx)
				term, fault := m.Load(c.Record), m.NewVar()
				start := time.Now()
				m.Start(cell.User, m.NewCompound(cell.NewFunctor(m.Atom("judge_case"), 3), m.Arg(term, 1), m.Arg(term, 2), fault), fault)
				if ok, err := m.Next(); !ok {
					if e, ok := errors.AsType[*machine.Exception](err); ok {
						t.Error(show(m, m.Load(e.Ball), 0))
					}
					t.Errorf("%s:%d: %v", path, c.line, err)
				} else if m.Held() != m.Atom("none") {
					t.Errorf("%s:%d: got %s", path, c.line, show(m, m.Held(), 0))
				}
				if os.Getenv("CASES") != "" {
					t.Log(c.line, time.Since(start))
				}
				_ = m.Close()
				cancel()
			}
		})
	}
}

func show(m *machine.Machine, c cell.Cell, _ int) string {
	return builtin.ClippedText(m, c, builtin.Quoted, 600)
}

type testCase struct {
	*machine.Kept
	line int
}

func loadCases(t *testing.T, w *machine.World, path string) (cases []testCase) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	m := w.NewMachine(t.Context())
	defer m.Close()
	reader := syntax.NewReader[cell.Cell](string(text), builtin.CellBuilder{M: m}, syntax.ReadOptions{})
	for {
		term, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return cases
		case err != nil:
		case m.Functor(term) == builtin.GrammarRule:
			if term, err = builtin.TranslateGrammarRule(m, term); err == nil {
				_, err = m.AddClause(cell.User, term, machine.Consult, machine.Position{})
			}
		case m.Functor(term) == directive:
			_, err = m.Once(cell.User, m.Arg(term, 0))
		case m.Functor(term) == cell.NewFunctor(m.Atom("case"), 3):
			r, _ := m.Record(term)
			kept, _ := w.Keep(r)
			cases = append(cases, testCase{kept, reader.Start().Line})
		default:
			_, err = m.AddClause(cell.User, term, machine.Consult, machine.Position{})
		}
		if err != nil {
			t.Errorf("%s:%d: %v", path, reader.Start().Line, err)
		}
	}
}
