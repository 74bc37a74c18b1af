// Command weatherserver runs the weather's stand-in for the window's tests. It prints its address,
// and serves until its input ends.
package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"max/providers/weather/weathertest"
)

func main() {
	server := weathertest.Serve(time.Now())
	defer server.Close()
	fmt.Println(server.URL)
	_, _ = io.Copy(io.Discard, os.Stdin)
}
