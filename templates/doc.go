// Package templates holds the pages and their fragments. Each takes one plain
// view struct, and knows neither the rules nor the database.
package templates
