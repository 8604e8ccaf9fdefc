package golden

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// awkward is the pieces from which tests build output that is hard to record.
var awkward = []string{
	"\n", "\n", "\n", "\n", "\r", "\t", " ", "\"", `\`, `\n`, "\x00", "\x1b", "\u0085", "\u2028", "\uFEFF", "\uFFFD",
	"yes", "no", "error: ", "?- ", "%", "%! ", "X = 1", "É = 1", "dif(X,a)", "constraint: ", "a.", "é", "_G1",
}

func randomText(r *rand.Rand, pieces []string) string {
	var text strings.Builder
	for range r.IntN(7) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

// An event is a solution, or the end of a query.
type event struct {
	Output                string
	Bindings, Constraints []string
	Verdict               string
}

// decode reads a transcript as docs/golden.md describes it.
func decode(t *testing.T, lines transcript) (events []event) {
	var e event
	for _, text := range lines {
		switch {
		case isVerdict(text):
			e.Verdict = text
			events, e = append(events, e), event{}
		case bindingLine().MatchString(text):
			e.Bindings = append(e.Bindings, text)
		case knownConstraint().MatchString(text) || strings.HasPrefix(text, constraintPrefix):
			e.Constraints = append(e.Constraints, strings.TrimPrefix(text, constraintPrefix))
		case text[0] == '"':
			printed, err := strconv.Unquote(text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			e.Output += printed
		default:
			e.Output += text + "\n"
		}
	}
	return events
}

// Since a transcript can be decoded, different runs cannot share one.
func TestTranscriptLosesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	pieces := append([]string{"\xff", "\xc3", "\x85"}, awkward...)
	some := func(texts ...string) []string { return append([]string(nil), texts[:r.IntN(len(texts)+1)]...) }
	for range 20_000 {
		var want []event
		var lines transcript
		for range r.IntN(3) {
			e := event{randomText(r, pieces), some("X = 1", "É = 1"), some("dif(X,a)", "a."), verdictYes}
			lines.addOutput(e.Output)
			lines.addSolution(e.Bindings, e.Constraints)
			want = append(want, e)
		}
		end := event{Output: randomText(r, pieces), Verdict: verdictNo}
		lines.addOutput(end.Output)
		if r.IntN(2) == 0 {
			end.Verdict = "error: e"
			lines.addError("e")
		} else {
			lines.addFailure()
		}
		if end.Output != "" || end.Verdict != verdictNo || len(want) == 0 {
			want = append(want, end)
		}
		s := mustParse(t, "?- q.\r\n")
		s.setResults(s.queries[0], lines)
		saved := texts(mustParse(t, s.String()).queries[0].results())
		if got := decode(t, saved); !reflect.DeepEqual(got, want) {
			t.Fatalf("recorded %q\nas %q\nand read %q", want, lines, got)
		}
	}
}

func TestQuotedOutput(t *testing.T) {
	for printed, want := range map[string]string{
		"  /\\ \"art\"\tté\n": "  /\\ \"art\"\tté",
		"x = 1\n":             "x = 1",
		"\xff\xc3\n":          `"\xff\xc3\n"`,
		"\u0085\uFFFD\u202e":  `"\u0085` + "\uFFFD" + `\u202e"`,
		"\"a\\\x7f\r\n":       `"\"a\\\x7f\r\n"`,
	} {
		var got transcript
		if got.addOutput(printed); len(got) != 1 || got[0] != want {
			t.Errorf("%q was recorded as %q, want %q", printed, got, want)
		}
	}
}
