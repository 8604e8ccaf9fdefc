package arith

// ErrorClass is the functor of an ISO error term.
type ErrorClass uint8

// The classes of Error.
const (
	TypeError       ErrorClass = iota // type_error(Name, Culprit)
	EvaluationError                   // evaluation_error(Name)
	ResourceError                     // resource_error(Name)
	DomainError                       // domain_error(Name, Culprit)
)

// Error is an arithmetic error, for the machine to turn into a term. It is
// returned as *Error and must not be changed.
type Error struct {
	Class   ErrorClass
	Name    string
	Culprit Number
}

func (e *Error) Error() string {
	switch e.Class {
	case TypeError:
		return "type error: expected " + e.Name
	case DomainError:
		return "domain error: expected " + e.Name
	case ResourceError:
		return "resource error: " + e.Name
	}
	return "evaluation error: " + e.Name
}

var (
	errZeroDivisor   = &Error{Class: EvaluationError, Name: "zero_divisor"}
	errUndefined     = &Error{Class: EvaluationError, Name: "undefined"}
	errFloatOverflow = &Error{Class: EvaluationError, Name: "float_overflow"}
	errIntegerSize   = &Error{Class: ResourceError, Name: "integer_size"}
)

func typeError(name string, culprit Number) error {
	return &Error{Class: TypeError, Name: name, Culprit: culprit}
}

// needIntegers blames the first operand that is a float. A function of one
// operand passes it twice.
func needIntegers(x, y Number) error {
	switch {
	case x.kind == KindFloat:
		return typeError("integer", x)
	case y.kind == KindFloat:
		return typeError("integer", y)
	}
	return nil
}

func needPositive(x Number) error {
	if x.kind != KindFloat && x.Sign() <= 0 {
		return &Error{Class: DomainError, Name: "not_less_than_one", Culprit: x}
	}
	return needIntegers(x, x)
}

func needNatural(x Number) error {
	if x.kind != KindFloat && x.Sign() < 0 {
		return &Error{Class: DomainError, Name: "not_less_than_zero", Culprit: x}
	}
	return needIntegers(x, x)
}
