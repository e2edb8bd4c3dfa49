package mcp_test

import (
	"context"
	"log"
	"os"
	"os/exec"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/intently/intently/intent/adapter/mcp"
	"github.com/intently/intently/intent/agent"
)

func ExampleTools() {
	ctx := context.Background()
	var registry agent.Registry

	cmd := exec.Command("mcp-server-filesystem", "notes")
	cmd.Env = []string{"PATH=" + os.Getenv("PATH")} // or it inherits your provider keys
	client := sdk.NewClient(&sdk.Implementation{Name: "notes"}, nil)
	session, err := client.Connect(ctx, &sdk.CommandTransport{Command: cmd}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	tools, err := mcp.Tools(ctx, session, mcp.Options{Category: "files"})
	if err != nil {
		log.Fatal(err)
	}
	for i, tool := range tools {
		if tool.Name == "create_directory" {
			tools[i].NeedsApproval = true
		}
	}
	if err := registry.Add(tools...); err != nil {
		log.Fatal(err)
	}
}

func ExampleSync() {
	ctx := context.Background()
	var registry agent.Registry
	transport := &sdk.StreamableClientTransport{Endpoint: "http://localhost:8080/mcp"}

	tools := &mcp.Sync{Registry: &registry, Failed: func(err error) { log.Print(err) }}
	client := sdk.NewClient(&sdk.Implementation{Name: "notes"}, &sdk.ClientOptions{ToolListChangedHandler: tools.Changed})
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	if err := tools.Load(ctx, session); err != nil {
		log.Fatal(err)
	}
}
