package golden_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/lucas/lucas/runtime/golden"
	"github.com/lucas/lucas/runtime/prolog"
)

func price(item string) (int, bool) {
	price, known := map[string]int{"tea": 3, "cake": 7}[item]
	return price, known
}

func TestShop(t *testing.T) {
	golden.Test(t, "testdata/shop", golden.Options{
		Prolog: []prolog.Option{prolog.WithPredicate("price", price)},
	})
}

func ExampleRun() {
	report, err := golden.Run(context.Background(), "testdata/shop/prices.golden", golden.Options{
		Prolog: []prolog.Option{prolog.WithPredicate("price", price)},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range report.Cases {
		fmt.Println(c.Line, c.Query, c.Failure == "")
	}
	// Output:
	// 3 affordable(tea, 5). true
	// 5 affordable(cake, 5). true
}
