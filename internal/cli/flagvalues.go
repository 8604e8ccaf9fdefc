package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/docker/go-units"
)

const (
	defaultMemory = 1 * units.GiB
	leastMemory   = 1 * units.MiB
)

// timeLimit is the value of --timeout, and the error when that time is up. Zero is no limit.
type timeLimit time.Duration

func (t timeLimit) Error() string { return fmt.Sprintf("timed out after %s", time.Duration(t)) }
func (t timeLimit) Unwrap() error { return context.DeadlineExceeded }
func (t timeLimit) Type() string  { return "duration" }

func (t timeLimit) String() string {
	if t == 0 {
		return "0"
	}
	return time.Duration(t).String()
}

func (t *timeLimit) Set(text string) error {
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return errors.New("give a time with its unit, such as 500ms, 5s or 2m")
	}
	*t = timeLimit(limit)
	return nil
}

// memoryLimit is the value of --max-memory, in bytes.
type memoryLimit int64

func (m memoryLimit) String() string { return units.BytesSize(float64(m)) }
func (m memoryLimit) Type() string   { return "size" }

func (m *memoryLimit) Set(text string) error {
	bytes, err := units.RAMInBytes(text)
	if err != nil || bytes < leastMemory {
		return errors.New("give a size of at least 1MiB with its unit, such as 256MiB or 2GiB")
	}
	*m = memoryLimit(bytes)
	return nil
}

// doubleQuotes is the value of --double-quotes.
type doubleQuotes string

var quoteKinds = []string{"chars", "codes", "atom"}

func (q doubleQuotes) String() string { return string(q) }
func (q doubleQuotes) Type() string   { return "kind" }

func (q *doubleQuotes) Set(text string) error {
	if !slices.Contains(quoteKinds, text) {
		return errors.New("choose chars, codes or atom")
	}
	*q = doubleQuotes(text)
	return nil
}
