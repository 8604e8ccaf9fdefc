package compare

import (
	"math/big"
	"strings"
	"testing"
)

func TestAnswersAreWrittenByContent(t *testing.T) {
	type row struct {
		N    *big.Int
		Tags []string
	}
	one := 1
	for _, c := range []struct {
		value any
		want  string
	}{
		{[]any{1, uint8(1), &one, 1.0, "1", true, nil}, `[1, 1, 1, 1.0, "1", true, nil]`},
		{row{big.NewInt(-7), nil}, "{N: -7, Tags: []}"},
		{&row{nil, []string{"a\nb"}}, `{N: nil, Tags: ["a\nb"]}`},
		{map[string]int{"b": 2, "a": 1, "c": 3}, `{"a": 1, "b": 2, "c": 3}`},
	} {
		var got strings.Builder
		if err := writeAnswer(&got, c.value); err != nil || got.String() != c.want+"\n" {
			t.Errorf("got %q, %v; want %q", got.String(), err, c.want)
		}
	}
	cycle := []any{nil}
	cycle[0] = cycle
	for _, value := range []any{cycle, func() {}} {
		if err := writeAnswer(&strings.Builder{}, value); err == nil {
			t.Errorf("no error for a %T", value)
		}
	}
}
