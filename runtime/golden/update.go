package golden

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// setResults replaces the results of q, a query of s, and keeps its remarks.
// A remark among the results stays before the result of the same position;
// those after the last result, or after a query without any, stay last.
func (s *script) setResults(q *query, results transcript) {
	trailing := len(q.body)
	for trailing > 0 && q.body[trailing-1].isRemark() {
		trailing--
	}
	ending := cmp.Or(q.head[0].ending, s.firstEnding())
	var body []line
	add := func(count int) {
		for _, text := range results[:count] {
			body = append(body, line{text: text, ending: ending})
		}
		results = results[count:]
	}
	unended := false // the file stops in mid-line, and will go on doing so
	for _, l := range q.body[:trailing] {
		if l.isRemark() {
			body = append(body, l)
			continue
		}
		add(min(1, len(results)))
		unended = l.ending == ""
	}
	add(len(results))
	if last := &body[len(body)-1]; unended && !last.isRemark() {
		last.ending = ""
	}
	if last := &q.head[len(q.head)-1]; last.ending == "" {
		last.ending = ending
	}
	q.body = append(body, q.body[trailing:]...)
}

// move renumbers the lines of q, after an update above it.
func (q *query) move(by int) {
	for _, lines := range [][]line{q.head, q.body} {
		for i := range lines {
			lines[i].number += by
		}
	}
}

// firstEnding returns the line ending that the file starts out with.
func (s *script) firstEnding() string {
	if len(s.program) > 0 {
		return s.program[0].ending
	}
	return cmp.Or(s.queries[0].head[0].ending, "\n")
}

var clauseStart = pattern(`^(:-|[a-z]\w*(\(.*\))?\s*(:-|-->|\.\s*(%.*)?$))`)

// strayClause finds a clause typed below a query. Results end in a verdict, so
// what follows the last one was never recorded, and an update must not erase it.
func (q *query) strayClause() (stray line, found bool) {
	for _, l := range slices.Backward(q.results()) {
		if isVerdict(l.text) {
			break
		}
		if clauseStart().MatchString(l.text) {
			stray, found = l, true
		}
	}
	return stray, found
}

// replaceFile puts text in place of old in one step, so that a crash leaves one
// or the other. It follows symbolic links and keeps the file's permissions.
func replaceFile(path, old, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only")
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".golden-*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }() // gone already if all went well
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Sync(), draft.Close(), os.Chmod(draft.Name(), info.Mode().Perm())); err != nil {
		return err
	}
	current, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if string(current) != old {
		return errors.New("the file was edited while its queries ran")
	}
	return os.Rename(draft.Name(), path)
}
