module github.com/lucas/lucas

go 1.26
