// Cite-doctor says what is wrong with the machine and the project, and how to fix it.
package main

import "github.com/citekit/citekit/pkg/tool/doctor"

func main() { doctor.Main() }
