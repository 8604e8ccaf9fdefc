package prolog_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lucas/lucas/runtime/prolog"
)

func TestFilesThatWereNotGranted(t *testing.T) {
	dir := t.TempDir()
	secret, granted := filepath.Join(dir, "secret.pl"), filepath.Join(dir, "granted")
	is(t, errors.Join(os.WriteFile(secret, []byte("secret(42).\n"), 0o600), os.Mkdir(granted, 0o700)), nil)
	t.Chdir(dir)
	closedByField := prolog.New(nil, nil)
	closedByField.FS = fstest.MapFS{}
	reading := []string{
		"open(File, read, S), read(S, secret(42)), close(S)",
		"consult(File), secret(42)",
		"ensure_loaded(File), secret(42)",
		"exists_file(File)",
	}
	writing := []string{"open(File, append, S), nl(S), close(S)"}
	for name, db := range map[string]prolog.Database{
		"program":          mustCompile(""),
		"other folder":     mustCompile("", prolog.WithFS(os.DirFS(granted))),
		"grant taken back": must(mustCompile("", prolog.WithOSFiles("")).With(prolog.WithFS(nil))),
		"zero interpreter": new(prolog.Interpreter),
		"closed by option": prolog.New(nil, nil, prolog.WithFS(nil)),
		"closed by field":  closedByField,
	} {
		for _, query := range append(reading, writing...) {
			for _, file := range []string{secret, "secret.pl", "../secret.pl"} {
				if ok, _ := prolog.Holds(t.Context(), db, query, prolog.Vars{"File": file}); ok {
					t.Errorf("%s: %s succeeded for %s", name, query, file)
				}
			}
		}
	}
	for _, source := range []prolog.Source{prolog.Files(secret), prolog.Text(filepath.Join(dir, "p.pl"), ":- include(secret).")} {
		_, _, err := prolog.Compile(t.Context(), source)
		mentions(t, err, "permission_error")
	}
	readOnly := mustCompile("", prolog.WithFS(os.DirFS(dir)))
	throws(t, readOnly, "open('secret.pl', write, _)", "permission_error")
	equal(t, string(must(os.ReadFile(secret))), "secret(42).\n")

	// The same queries do work with a grant.
	for _, query := range reading {
		holds(t, readOnly, "File = 'secret.pl', "+query, true)
	}
	holds(t, prolog.New(nil, nil), "File = 'secret.pl', "+writing[0], true)
	equal(t, string(must(os.ReadFile(secret))), "secret(42).\n\n")
}

func TestStreamsAndEnvironmentMustBeGranted(t *testing.T) {
	t.Setenv("POLE", "left")
	holds(t, empty, "read(end_of_file), \\+ getenv('POLE', _), write(lost)", true)
	var problems bytes.Buffer
	granted := must(empty.With(prolog.WithEnv(os.LookupEnv), prolog.WithInput(strings.NewReader("a. b.")), prolog.WithErrorOutput(&problems)))
	holds(t, granted, "read(a), getenv('POLE', left), write(user_error, oh)", true)
	holds(t, granted, "read(b)", true)
	equal(t, problems.String(), "oh")
}

func TestQueriesSeeNothingOfEachOther(t *testing.T) {
	p := mustCompile(":- dynamic fact/1.\nfact(shared).")
	const untouched = "findall(F, fact(F), [shared]), \\+ current_op(_, _, new), \\+ nb_current(key, _), current_prolog_flag(unknown, error)"
	const meddle = "retract(fact(shared)), assertz(fact(mine)), op(200, xfx, new), nb_setval(key, 1), set_prolog_flag(unknown, fail), fact(F)"
	seen := 0
	for fact, err := range prolog.All[string](t.Context(), p, meddle, nil) {
		is(t, err, nil)
		equal(t, fact, "mine")
		holds(t, p, untouched, true)
		seen++
	}
	equal(t, seen, 1)
	holds(t, p, untouched, true)
}

func TestLimits(t *testing.T) {
	var out bytes.Buffer
	const text = "grow(L) :- grow([x|L]), nl."
	options := []prolog.Option{prolog.WithOutput(&out), prolog.WithMaxMemory(4 << 20), prolog.WithMaxOutput(10)}
	interpreter := prolog.New(nil, nil, options...)
	is(t, interpreter.Exec(text), nil)
	for _, db := range []prolog.Database{mustCompile(text, options...), interpreter} {
		out.Reset()
		throws(t, db, "grow([])", "resource_error(memory)")
		holds(t, db, "catch(grow([]), error(resource_error(_), _), true)", true)
		is(t, errorOf(prolog.Holds(t.Context(), db, "catch((repeat, write(abc), fail), _, true)", nil)), prolog.ErrOutputLimit)
		holds(t, db, "write('0123456789')", true)
		equal(t, out.String(), "abcabcabca0123456789")

		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		is(t, errorOf(prolog.Holds(ctx, db, "catch((repeat, fail), _, true)", nil)), context.DeadlineExceeded)
		cancel()
	}
	_, _, err := prolog.Compile(t.Context(), prolog.Text("", "l :- l.\n:- l."), prolog.WithMaxInferences(1000))
	is(t, err, prolog.ErrInferenceLimit)
}

func TestFailedOutputIsAnError(t *testing.T) {
	r, w := io.Pipe()
	is(t, r.Close(), nil)
	ok, err := prolog.Holds(t.Context(), mustCompile("", prolog.WithOutput(w)), "write(x)", nil)
	equal(t, ok, false)
	is(t, err, io.ErrClosedPipe)
}

func TestSeed(t *testing.T) {
	draw := func(seed uint64) int {
		return must(prolog.First[int](t.Context(), must(empty.With(prolog.WithSeed(seed))), "X is random(1000000000)", nil))
	}
	equal(t, draw(1), draw(1))
	equal(t, draw(1) == draw(2), false)
}
