// Package templates holds the pages and their fragments. Each takes one plain
// view struct, and knows neither the rules nor the database.
//
// After editing a .templ file, run "go tool templ fmt ." and then
// "go tool templ generate" from the root of the repository.
package templates
