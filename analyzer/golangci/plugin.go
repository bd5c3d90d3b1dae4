// Package golangci registers urllint as a golangci-lint module plugin.
// Its settings have the keys of .urllint.yml.
package golangci

import (
	"errors"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer"
)

func init() { register.Plugin("urllint", New) }

// New builds the plugin from the settings in .golangci.yml. It reads no other
// file, because golangci-lint would keep cached results after that file changed.
func New(settings any) (register.LinterPlugin, error) {
	file, err := analyzer.DecodeConfig("urllint settings", settings)
	if err != nil {
		return nil, err
	}
	if file.Baseline != "" {
		return nil, errors.New("urllint settings: golangci-lint's cache cannot follow a baseline file; use issues.new-from-rev instead")
	}
	// nolintlint calls a //nolint unused unless the finding reaches golangci-lint.
	file.LeaveNolint = true
	// Each related location would become an issue of its own.
	file.OmitRelated = true
	return plugin{file.Config}, nil
}

type plugin struct{ config analyzer.Config }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{analyzer.New(p.config)}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
