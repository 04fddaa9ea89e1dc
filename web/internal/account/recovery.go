package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/store"
)

const (
	recoveryCodes = 8
	// recoveryLength gives 80 bits: too many to guess, so a quick hash will do, and no throttle is needed.
	recoveryLength = 16
)

// tidyCode returns a code as it was made, however it was typed or pasted. Codes are
// in base 32, which has letters in place of the digits that look like them.
func tidyCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if digit := strings.IndexRune("018", r); digit >= 0 {
			return rune("oib"[digit])
		} else if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return r
	}, name.Fold(typed))
}

// spellCode writes a code in groups of four.
func spellCode(code string) string {
	var groups []string
	for group := range slices.Chunk([]byte(strings.ToLower(code)), 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-")
}

// codesFrom lets a page of new codes be loaded again, though neither the database, which
// has the salt, nor the cookie, which has the token, holds them.
func codesFrom(token, salt string) []string {
	codes := make([]string, recoveryCodes)
	for i := range codes {
		sum := sha256.Sum256(fmt.Append(nil, token, salt, i))
		codes[i] = spellCode(base32.StdEncoding.EncodeToString(sum[:])[:recoveryLength])
	}
	return codes
}

func recoveryHash(player, code string) string { return digest("recovery", player, tidyCode(code)) }

func replaceCodes(ctx context.Context, tx *store.Tx, player, token string) error {
	salt := rand.Text()
	hashes := codesFrom(token, salt)
	for i, code := range hashes {
		hashes[i] = recoveryHash(player, code)
	}
	return tx.SetRecoveryCodes(ctx, player, hashes, deviceID(token), salt)
}

// ReplaceCodes makes new recovery codes for [Service.NewCodes] to show, and cancels the old.
func (s *Service) ReplaceCodes(ctx context.Context, session *Session) error {
	if !s.Proved(session) {
		return ErrUnproved
	}
	return s.asOwner(ctx, session, func(tx *store.Tx) error { return replaceCodes(ctx, tx, session.Player, session.Token) })
}

// NewCodes returns the recovery codes that a device has just made, if any.
func (s *Service) NewCodes(session *Session) []string {
	if session.Device.CodesSalt == "" || !s.Proved(session) {
		return nil
	}
	return codesFrom(session.Token, session.Device.CodesSalt)
}

// HideCodes is for when the new codes have been saved. Nothing can show them again.
func (s *Service) HideCodes(ctx context.Context, session *Session) error {
	return s.store.SetCodesSalt(ctx, session.Device.ID, "")
}

// Recover spends a recovery code on a new password, and signs out every other device.
func (s *Service) Recover(ctx context.Context, c Caller, username, code, password string) (*Session, error) {
	a, err := s.store.AccountNamed(ctx, username)
	if errors.Is(err, store.ErrNoAccount) {
		return nil, store.ErrWrongCode
	} else if err != nil {
		return nil, err
	}
	hash := recoveryHash(a.Player, code)
	if hashes, err := s.store.RecoveryCodes(ctx, a.Player); err != nil {
		return nil, err
	} else if !slices.Contains(hashes, hash) { // before the password costs a hash
		return nil, store.ErrWrongCode
	}
	return s.enterWithPassword(ctx, c, a, password, func(tx *store.Tx) error { return tx.SpendRecoveryCode(ctx, a.Player, hash) })
}
