// Package pairing decides who plays whom, and who is ahead. Everything in it is a
// pure function: the same input gives the same answer on any node.
package pairing
