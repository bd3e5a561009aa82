package main

import (
	"context"
	"fmt"
	"os"

	"github.com/parley-chat/parley/internal/extract"
)

type extractFile struct {
	File string `arg:"" help:"A document, spreadsheet or text file."`
}

func (e extractFile) Run() error {
	file, err := os.Open(e.File)
	if err != nil {
		return err
	}
	defer file.Close()
	doc, err := extract.Read(context.Background(), e.File, file)
	if err != nil {
		return fmt.Errorf("%s: %w", e.File, err)
	}
	_, err = fmt.Println(doc.Markdown)
	return err
}
