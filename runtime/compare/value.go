package compare

import (
	"bytes"
	"encoding"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
)

// maxDepth bounds the recursion over a value, which may be cyclic.
const maxDepth = 100_000

// writeAnswer writes an answer as one line, the same for equal contents.
func writeAnswer(w io.Writer, answer any) error {
	text, err := appendValue(nil, reflect.ValueOf(answer), 0)
	if err != nil {
		return err
	}
	_, err = w.Write(append(text, '\n'))
	return err
}

func appendValue(text []byte, v reflect.Value, depth int) ([]byte, error) {
	if depth > maxDepth {
		return text, fmt.Errorf("an answer is cyclic, or nested more than %d deep", maxDepth)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return append(text, "nil"...), nil
	case kind == reflect.Pointer || kind == reflect.Interface:
		return appendValue(text, v.Elem(), depth+1)
	case kind == reflect.Bool:
		return strconv.AppendBool(text, v.Bool()), nil
	case v.CanInt():
		return strconv.AppendInt(text, v.Int(), 10), nil
	case v.CanUint():
		return strconv.AppendUint(text, v.Uint(), 10), nil
	case v.CanFloat():
		number := strconv.AppendFloat(nil, v.Float(), 'g', -1, v.Type().Bits())
		if !bytes.ContainsAny(number, ".eIN") {
			number = append(number, ".0"...) // 1.0 is not 1
		}
		return append(text, number...), nil
	case kind == reflect.String:
		return strconv.AppendQuote(text, v.String()), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return appendItems(text, "[]", v.Len(), func(text []byte, i int) ([]byte, error) {
			return appendValue(text, v.Index(i), depth+1)
		})
	case kind == reflect.Map:
		return appendMap(text, v, depth)
	case kind == reflect.Struct:
		return appendStruct(text, v, depth)
	}
	return text, fmt.Errorf("answers that hold a %v cannot be compared", v.Type())
}

func appendItems(text []byte, brackets string, count int, item func(text []byte, i int) ([]byte, error)) (_ []byte, err error) {
	text = append(text, brackets[0])
	for i := range count {
		if i > 0 {
			text = append(text, ", "...)
		}
		if text, err = item(text, i); err != nil {
			return text, err
		}
	}
	return append(text, brackets[1]), nil
}

func appendMap(text []byte, v reflect.Value, depth int) ([]byte, error) {
	var entries [][]byte
	for key, value := range v.Seq2() {
		entry, err := appendValue(nil, key, depth+1)
		if err != nil {
			return text, err
		}
		if entry, err = appendValue(append(entry, ": "...), value, depth+1); err != nil {
			return text, err
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, bytes.Compare)
	return appendItems(text, "{}", len(entries), func(text []byte, i int) ([]byte, error) {
		return append(text, entries[i]...), nil
	})
}

// appendStruct writes the fields of a struct; or its text, if like big.Int and
// time.Time it has one and keeps its fields to itself.
func appendStruct(text []byte, v reflect.Value, depth int) ([]byte, error) {
	if v.CanInterface() && !hasExportedField(v.Type()) {
		pointer := reflect.New(v.Type()) // has the methods of both
		pointer.Elem().Set(v)
		if marshaler, ok := pointer.Interface().(encoding.TextMarshaler); ok {
			own, err := marshaler.MarshalText()
			return append(text, bytes.ReplaceAll(own, []byte("\n"), []byte(`\n`))...), err
		}
	}
	return appendItems(text, "{}", v.NumField(), func(text []byte, i int) ([]byte, error) {
		return appendValue(append(text, v.Type().Field(i).Name+": "...), v.Field(i), depth+1)
	})
}

func hasExportedField(t reflect.Type) bool {
	for i := range t.NumField() {
		if t.Field(i).IsExported() {
			return true
		}
	}
	return false
}
