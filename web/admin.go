package web

import (
	"context"
	"errors"
	"fmt"

	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/store"
)

// SetModerator makes an account a moderator, or no longer one. Servers that are running follow at once.
func SetModerator(ctx context.Context, config Config, username string, moderator bool) error {
	return config.administer(ctx, username, func(db *store.Store, a store.Account) error {
		if err := db.SetModerator(ctx, a.Player, moderator); err != nil {
			return err
		}
		if moderator {
			fmt.Fprintf(config.Output, "%s is a moderator\n", a.Username)
		} else {
			fmt.Fprintf(config.Output, "%s is not a moderator\n", a.Username)
		}
		return nil
	})
}

// ResetPassword gives an account a random password and writes it to the output. The
// account loses its devices, passkeys, recovery codes and API tokens.
func ResetPassword(ctx context.Context, config Config, username string) error {
	return config.administer(ctx, username, func(db *store.Store, a store.Account) error {
		password, err := account.ResetPassword(ctx, db, a.Player)
		if err == nil {
			fmt.Fprintf(config.Output, "%s is signed out everywhere, and has no passkeys, recovery codes or API tokens.\nThe new password is: %s\n", a.Username, password)
		}
		return err
	})
}

// administer opens the database beside any server, and finds an account in it.
func (c Config) administer(ctx context.Context, username string, change func(*store.Store, store.Account) error) error {
	if err := c.validate(); err != nil {
		return err
	}
	db, err := c.openStore(ctx, store.OpenExisting)
	if err != nil {
		return err
	}
	defer db.Close()
	a, err := db.AccountNamed(ctx, username)
	if errors.Is(err, store.ErrNoAccount) {
		return fmt.Errorf("no account is named %q: it must sign up first, and --data or --database-url must be the server's", username)
	} else if err != nil {
		return err
	}
	return change(db, a)
}
