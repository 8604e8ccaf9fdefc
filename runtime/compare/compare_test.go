package compare

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/lucas/lucas/programs"
	"github.com/lucas/lucas/runtime/prolog"
)

func compile(t *testing.T, text string) *prolog.Program {
	t.Helper()
	program, _, err := prolog.Compile(t.Context(), prolog.Text("t.pl", text))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestWrongTwinIsCaughtOnTheSmallestInput(t *testing.T) {
	hanoi, _ := programs.Lookup("hanoi")
	q := Query{Program: compile(t, hanoi.Source), Goal: "hanoi(N)", Input: "N"}
	trials, err := Output(t.Context(), q, Range(0, 8), func(_ context.Context, n int, w io.Writer) error {
		var moves bytes.Buffer
		if err := hanoi.Twin(&moves, n); err != nil {
			return err
		}
		_, err := io.WriteString(w, strings.ReplaceAll(moves.String(), "right,pole,to,the,left", "left,pole,to,the,right"))
		return err
	})
	d, ok := errors.AsType[*Difference](err)
	if !ok || d.Input != 3 || d.Line != 5 || len(d.Context) != 3 || !strings.HasPrefix(d.Error(), "N = 3: the sides differ at line 5") {
		t.Fatalf("got %v", err)
	}
	if len(trials) != 4 || trials[3].Agreed || !trials[2].Agreed || trials[2].Results != 3 || trials[2].Stats.Inferences <= trials[1].Stats.Inferences {
		t.Errorf("got the trials %+v", trials)
	}
}

func TestHowAGoalEnds(t *testing.T) {
	q := Query{Program: compile(t, "")}
	silent := func(context.Context, any, io.Writer) error { return nil }
	run := func(goal string) error {
		q.Goal = goal
		_, err := Output(t.Context(), q, []any{nil}, silent)
		return err
	}
	for goal, want := range map[string]error{"true ; write(second)": nil, "halt": nil, "fail": prolog.ErrNoSolutions} {
		if err := run(goal); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", goal, err, want)
		}
	}
	if _, ok := errors.AsType[*prolog.Exception](run("throw(e)")); !ok {
		t.Error("the exception was lost")
	}
	if _, ok := errors.AsType[*Difference](run("repeat, nl, fail")); !ok {
		t.Error("endless output is no difference")
	}
	q.Timeout = 20 * time.Millisecond
	if err := run("repeat, fail"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want a timeout", err)
	}
	if _, err := Output(t.Context(), q, nil, silent); err == nil {
		t.Error("no inputs, and no error")
	}
}

func TestAnswersInOrder(t *testing.T) {
	type whole struct{ Whole []int }
	type split struct{ Front, Back []int }
	q := Query{Program: compile(t, ""), Goal: "append(Front, Back, Whole)"}
	inputs := []whole{{[]int{}}, {[]int{1, 2}}}
	backwards := func(_ context.Context, in whole) (splits []split, _ error) {
		for i := len(in.Whole); i >= 0; i-- {
			splits = append(splits, split{append([]int(nil), in.Whole[:i]...), in.Whole[i:]})
		}
		return splits, nil
	}
	const want = "input = {Whole: [1, 2]}: the sides differ at answer 1\n  query 1 | {Front: [], Back: [1, 2]}\n  twin  1 | {Front: [1, 2], Back: []}"
	if _, err := Answers(t.Context(), q, inputs, backwards); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	q.AsSets = true
	if _, err := Answers(t.Context(), q, inputs, backwards); err != nil {
		t.Errorf("as sets: %v", err)
	}
}
