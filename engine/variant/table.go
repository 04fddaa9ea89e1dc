package variant

var table []Variant
