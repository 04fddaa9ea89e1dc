module example.com/uttt

go 1.26.0
