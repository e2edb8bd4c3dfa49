package mcp

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/intently/intently/intent/agent"
)

// reloadTimeout keeps a silent server from holding up the session's other notifications.
const reloadTimeout = time.Minute

// A Sync keeps one server's tools in a Registry up to date. Give its Changed to the
// client as the ToolListChangedHandler, and call Load once the session is open.
// Set its fields before either runs.
type Sync struct {
	Registry *agent.Registry
	Options  Options
	// Adjust, if set, gets each list of tools before the Registry does. It
	// overrides the server's claims, or leaves tools out.
	Adjust func([]agent.Tool) []agent.Tool
	// Failed, if set, is told when Changed could not load the tools.
	Failed func(error)

	mu    sync.Mutex // held for a whole load, so that no older list replaces a newer one
	added []string
}

// Load puts the server's tools in place of those that it loaded before. After an
// error the Registry is unchanged. A run that has begun keeps the tools that it had.
func (s *Sync) Load(ctx context.Context, session *sdk.ClientSession) error {
	if s.Registry == nil {
		return errors.New("mcp: the Sync has no Registry")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	tools, err := Tools(ctx, session, s.Options)
	if err != nil {
		return err
	}
	if s.Adjust != nil {
		tools = s.Adjust(tools)
	}
	if err := s.Registry.Replace(s.added, tools...); err != nil {
		return fmt.Errorf("mcp: %w", err)
	}
	s.added = s.added[:0]
	for _, tool := range tools {
		s.added = append(s.added, tool.Name)
	}
	return nil
}

// Changed loads the tools again, when the server says that they have changed.
func (s *Sync) Changed(ctx context.Context, req *sdk.ToolListChangedRequest) {
	ctx, cancel := context.WithTimeout(ctx, reloadTimeout)
	defer cancel()
	if err := s.Load(ctx, req.Session); err != nil && s.Failed != nil {
		s.Failed(err)
	}
}
