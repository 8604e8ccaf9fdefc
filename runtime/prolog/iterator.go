package prolog

import (
	"errors"
	"reflect"
)

// iterator takes values one at a time from an iter.Seq or iter.Seq2, which runs in lockstep on a
// goroutine of its own. It is not iter.Pull, because an abandoned query is stopped from another
// thread, and that is fatal to iter.Pull if the query ran under runtime.LockOSThread.
type iterator struct {
	call   *call
	resume chan struct{}
	values chan []reflect.Value
	err    error // valid once values is closed
	done   bool
}

var errGoexit = errors.New("the iterator called runtime.Goexit")

func newIterator(c *call, seq reflect.Value, yieldType reflect.Type) *iterator {
	it := &iterator{call: c, resume: make(chan struct{}), values: make(chan []reflect.Value), err: errGoexit}
	wanted := true
	yield := reflect.MakeFunc(yieldType, func(values []reflect.Value) []reflect.Value {
		if !wanted {
			panic("the iterator went on after yield returned false")
		}
		it.values <- values
		_, wanted = <-it.resume
		return []reflect.Value{reflect.ValueOf(wanted).Convert(yieldType.Out(0))}
	})
	go func() {
		defer close(it.values)
		it.err = recovering(func() error {
			if _, wanted = <-it.resume; wanted {
				seq.Call([]reflect.Value{yield})
			}
			return nil
		})
	}()
	return it
}

// next runs the iterator until it yields or returns.
func (it *iterator) next() (values []reflect.Value, ok bool, err error) {
	if it.done {
		return nil, false, nil
	}
	it.resume <- struct{}{}
	if values, ok = <-it.values; !ok {
		it.done, err = true, it.err
	}
	return values, ok, err
}

// stop makes yield return false, and waits for the iterator to return.
func (it *iterator) stop() error {
	if it.done {
		return nil
	}
	it.done = true
	close(it.resume)
	<-it.values
	return it.err
}
