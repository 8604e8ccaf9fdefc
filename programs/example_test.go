package programs_test

import (
	"fmt"
	"log"
	"os"

	"github.com/lucas/lucas/programs"
)

func ExampleLookup() {
	p, _ := programs.Lookup("sierpinski")
	fmt.Println(p.Goal(2))
	if err := p.Twin(os.Stdout, 2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// sierpinski(2)
	//    *
	//   * *
	//  *   *
	// * * * *
}
