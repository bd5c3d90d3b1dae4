package main

import (
	"context"
	"errors"
	"flag"
	"io"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/lsp"
)

const lspUsage = "usage: urllint lsp [-strict] [-enable a,b] [-disable a,b] [-tests] [-tags a,b] [-one-build] [-config FILE] [-baseline FILE]"

func serveEditor(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	opts := lsp.Options{Version: version(), CacheDir: driver.DefaultCacheDir()}
	flags := flag.NewFlagSet("lsp", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	opts.Overrides.RegisterFlags(flags)
	opts.Overrides.RegisterDriverFlags(flags)
	flags.Bool("stdio", true, "") // some editors insist on saying so
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, lspUsage+"\n")
		return status(stderr, err)
	case err != nil:
		return status(stderr, err)
	case flags.NArg() > 0:
		return status(stderr, errors.New(lspUsage))
	}
	if err := lsp.Serve(context.Background(), stdin, stdout, opts); err != nil {
		note(stderr, err.Error())
		return 1 // as the protocol says
	}
	return exitClean
}
