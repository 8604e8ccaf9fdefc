//go:build unix

package compare

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"
)

func TestCommand(t *testing.T) {
	for _, c := range []struct {
		argv []string
		want string
	}{
		{[]string{"echo", "$HOME;", "*"}, "agreed"},
		{[]string{"./no such command"}, "the twin failed: cannot start the command: "},
		{[]string{"sh", "-c", "echo '$HOME; *'; echo why >&2; exit 3"}, "the twin failed: the command sh ended with exit status 3\n  why"},
		{[]string{"sh", "-c", "echo wrong; exit 3"}, "the twin failed: the command sh ended with exit status 3"},
		{[]string{"sh", "-c", "echo wrong; sleep 60"}, "the sides differ at line 1\n  query 1 | $HOME; *\n  twin  1 | wrong"},
		{[]string{"sh", "-c", "echo '$HOME; *'; sleep 60"}, "the twin timed out"},
		{[]string{"cat"}, "the sides differ at line 1\n  query 1 | $HOME; *\n  twin  1 | (no more)"},
		{[]string{"yes"}, "the sides differ at line 1"},
	} {
		q := Query{}
		if strings.Contains(c.want, "timed out") {
			q.Timeout = 300 * time.Millisecond
		}
		got := outcome(t, q, writing("$HOME; *\n"), func(ctx context.Context, w io.Writer) error {
			return Command(ctx, w, c.argv[0], c.argv[1:]...)
		})
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.argv, got, c.want)
		}
	}
}
