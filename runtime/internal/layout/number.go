package layout

import (
	"math"
	"strconv"
	"strings"
)

// exactDigits is more digits than any float needs. Those beyond are zeros, and are never held in memory.
const exactDigits = 1100

// Decimal adds an integer, given in digits, with its last decimals digits after a point. If group is
// positive, the digits before the point come in groups of that size, with the separator between them.
func (p *Page) Decimal(digits string, decimals, group int, separator string) {
	digits = p.sign(digits)
	cut := max(len(digits)-decimals, 0)
	whole, fraction := digits[:cut], digits[cut:]
	if whole == "" {
		whole = "0"
	}
	for group > 0 && len(whole) > group && p.err == nil {
		n := (len(whole)-1)%group + 1
		p.Text(whole[:n])
		p.Text(separator)
		whole = whole[n:]
	}
	p.Text(whole)
	if decimals > 0 {
		p.Text(".")
		p.Repeat('0', int64(decimals-len(fraction)))
		p.Text(fraction)
	}
}

func (p *Page) sign(digits string) string {
	digits, negative := strings.CutPrefix(digits, "-")
	if negative {
		p.Text("-")
	}
	return digits
}

// Fixed adds an integer, given in digits, with that many zeros after a point.
func (p *Page) Fixed(digits string, decimals int) {
	p.Text(digits)
	if decimals > 0 {
		p.Text(".")
		p.Repeat('0', int64(decimals))
	}
}

// Float adds x as C's printf does for the verbs e, f, g, E and G.
func (p *Page) Float(x float64, verb byte, precision int) {
	switch {
	case math.IsNaN(x):
		p.Text("nan")
	case math.IsInf(x, 1):
		p.Text("inf")
	case math.IsInf(x, -1):
		p.Text("-inf")
	case verb == 'g' || verb == 'G':
		p.Text(general(x, verb-'g'+'e', min(max(precision, 1), exactDigits)))
	default:
		digits, exponent := splitExponent(strconv.FormatFloat(x, verb, min(precision, exactDigits), 64))
		p.Text(digits)
		p.Repeat('0', int64(precision-exactDigits))
		p.Text(exponent)
	}
}

// general is %g, which strconv does not quite follow when the precision exceeds the digits there are.
func general(x float64, e byte, precision int) string {
	digits, exponent := splitExponent(strconv.FormatFloat(x, e, precision-1, 64))
	if power, err := strconv.Atoi(exponent[1:]); err == nil && power >= -4 && power < precision {
		digits, exponent = strconv.FormatFloat(x, 'f', precision-1-power, 64), ""
	}
	if strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return digits + exponent
}

func splitExponent(number string) (digits, exponent string) {
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		return number[:i], number[i:]
	}
	return number, ""
}
