package main

import (
	"context"
	"errors"

	"example.com/uttt/web"
)

func runAdmin(ctx context.Context, config web.Config, args []string) error {
	if len(args) == 2 {
		switch action, username := args[0], args[1]; action {
		case "moderator", "demote":
			return web.SetModerator(ctx, config, username, action == "moderator")
		case "reset-password":
			return web.ResetPassword(ctx, config, username)
		}
	}
	return errors.New("admin takes moderator, demote or reset-password, and a username, as in: uttt admin moderator Ann")
}
