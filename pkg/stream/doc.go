// Package stream reads and writes the records that citekit's commands pass to
// one another. Use it to write a stage of your own.
//
// # Format
//
// A stream is UTF-8 text with one JSON object a line. Each object has a
// "type", snake_case keys and RFC 3339 times. The format grows by new types
// and new fields, so a reader must ignore what it does not know.
//
// # Promises
//
// A line given to [Writer.Pass] comes out byte for byte. A result written with
// [Writer.Replace] keeps every field of the record that it replaces, known or
// not, except a page's body (TestReplaceKeepsFields).
package stream
