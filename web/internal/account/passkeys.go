package account

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"time"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const (
	mostPasskeys  = 20
	challengeLife = 10 * time.Minute
)

var errPasskeyFailed = refusal.New("passkey-failed")

// A Party is the site as passkeys know it. A passkey works only at the host that it was made for.
type Party struct{ Name, Origin string }

// host is empty unless browsers allow passkeys at the origin.
func (p Party) host() string {
	u, err := url.Parse(p.Origin)
	if err != nil || net.ParseIP(u.Hostname()) != nil || u.Scheme != "https" && u.Hostname() != "localhost" {
		return ""
	}
	return u.Hostname()
}

// HasPasskeys reports whether browsers allow them: with HTTPS and a host name, or on localhost.
func (p Party) HasPasskeys() bool { return p.host() != "" }

func (p Party) relying() (*webauthn.WebAuthn, error) {
	party, err := webauthn.New(&webauthn.Config{
		RPID: p.host(), RPDisplayName: p.Name, RPOrigins: []string{p.Origin},
		// A passkey stands for both the username and the password.
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, UserVerification: protocol.VerificationRequired,
		},
	})
	if err != nil || !p.HasPasskeys() {
		return nil, refusal.New("no-passkeys")
	}
	return party, nil
}

// A holder is an account with its passkeys, as [webauthn.User].
type holder struct {
	store.Account
	credentials webauthn.Credentials
}

func (h holder) WebAuthnID() []byte                         { return []byte(h.Player) }
func (h holder) WebAuthnName() string                       { return h.Username }
func (h holder) WebAuthnDisplayName() string                { return h.Username }
func (h holder) WebAuthnCredentials() []webauthn.Credential { return h.credentials }

func (s *Service) holder(ctx context.Context, a store.Account) (holder, error) {
	keys, err := s.store.Passkeys(ctx, a.Player)
	h := holder{a, make(webauthn.Credentials, len(keys))}
	for i, key := range keys {
		err = errors.Join(err, json.Unmarshal([]byte(key.Credential), &h.credentials[i]))
	}
	return h, err
}

func passkeyOf(credential *webauthn.Credential, madeBy store.Agent) (store.Passkey, error) {
	text, err := json.Marshal(credential)
	return store.Passkey{ID: passkeyID(credential.ID), Credential: string(text), Agent: madeBy}, err
}

func passkeyID(credential []byte) string { return digest("passkey", hex.EncodeToString(credential)) }

// keepChallenge lets any node finish what this one began. device is empty for signing in.
func (s *Service) keepChallenge(ctx context.Context, device string, challenge *webauthn.SessionData) error {
	contents, err := json.Marshal(challenge)
	if err != nil {
		return err
	}
	id := digest("challenge", device, challenge.Challenge)
	return s.store.AddTicket(ctx, store.Ticket{ID: id, Contents: string(contents), Expires: s.store.Now().Add(challengeLife)})
}

// spendChallenge succeeds once, so that an answer cannot be replayed.
func (s *Service) spendChallenge(ctx context.Context, device, answered string) (challenge webauthn.SessionData, err error) {
	ticket, err := s.store.Ticket(ctx, digest("challenge", device, answered))
	if err == nil {
		err = s.store.SpendTicket(ctx, ticket.ID)
	}
	if errors.Is(err, store.ErrNoTicket) {
		return challenge, errPasskeyFailed
	} else if err == nil {
		err = json.Unmarshal([]byte(ticket.Contents), &challenge)
	}
	return challenge, err
}

// newPasskeyFor returns what is needed to make one, if a session may.
func (s *Service) newPasskeyFor(ctx context.Context, p Party, session *Session) (*webauthn.WebAuthn, holder, error) {
	party, err := p.relying()
	if err != nil {
		return nil, holder{}, err
	}
	if !s.Proved(session) {
		return nil, holder{}, ErrUnproved
	}
	h, err := s.holder(ctx, session.Account)
	if len(h.credentials) >= mostPasskeys {
		err = refusal.New("too-many-passkeys", "most", mostPasskeys)
	}
	return party, h, err
}

// BeginPasskey returns the options for a browser to make a passkey.
func (s *Service) BeginPasskey(ctx context.Context, p Party, session *Session) (*protocol.CredentialCreation, error) {
	party, h, err := s.newPasskeyFor(ctx, p, session)
	if err != nil {
		return nil, err
	}
	options, challenge, err := party.BeginRegistration(h, webauthn.WithExclusions(h.credentials.CredentialDescriptors()))
	if err != nil {
		return nil, err
	}
	return options, s.keepChallenge(ctx, session.Device.ID, challenge)
}

// AddPasskey keeps the passkey in a browser's answer to [Service.BeginPasskey].
func (s *Service) AddPasskey(ctx context.Context, p Party, c Caller, answer string) error {
	party, h, err := s.newPasskeyFor(ctx, p, c.Session)
	if err != nil {
		return err
	}
	parsed, err := protocol.ParseCredentialCreationResponseBytes([]byte(answer))
	if err != nil {
		return errPasskeyFailed
	}
	challenge, err := s.spendChallenge(ctx, c.Session.Device.ID, parsed.Response.CollectedClientData.Challenge)
	if err != nil {
		return err
	}
	credential, err := party.CreateCredential(h, challenge, parsed)
	if err != nil {
		return errPasskeyFailed
	}
	key, err := passkeyOf(credential, c.Agent)
	if err == nil {
		err = s.asOwner(ctx, c.Session, func(tx *store.Tx) error { return tx.AddPasskey(ctx, c.Player, key) })
	}
	if errors.Is(err, store.ErrConflict) {
		return errPasskeyFailed
	}
	return err
}

// RemovePasskey removes one of an account's passkeys.
func (s *Service) RemovePasskey(ctx context.Context, player, id string) error {
	return s.store.RemovePasskey(ctx, player, tidyID(id))
}

// BeginSignIn returns the options for a browser to offer whichever passkeys it has.
func (s *Service) BeginSignIn(ctx context.Context, p Party) (*protocol.CredentialAssertion, error) {
	party, err := p.relying()
	if err != nil {
		return nil, err
	}
	options, challenge, err := party.BeginDiscoverableLogin()
	if err != nil {
		return nil, err
	}
	return options, s.keepChallenge(ctx, "", challenge)
}

// SignInByPasskey is [Service.SignIn] with a browser's answer to [Service.BeginSignIn].
func (s *Service) SignInByPasskey(ctx context.Context, p Party, c Caller, answer string) (*Session, error) {
	party, err := p.relying()
	if err != nil {
		return nil, err
	}
	parsed, err := protocol.ParseCredentialRequestResponseBytes([]byte(answer))
	if err != nil {
		return nil, errPasskeyFailed
	}
	challenge, err := s.spendChallenge(ctx, "", parsed.Response.CollectedClientData.Challenge)
	if err != nil {
		return nil, err
	}
	a, err := s.store.AccountWithPasskey(ctx, passkeyID(parsed.RawID))
	if err != nil {
		return nil, err
	}
	h, err := s.holder(ctx, a)
	if err != nil {
		return nil, err
	}
	credential, err := party.ValidateDiscoverableLogin(func(_, _ []byte) (webauthn.User, error) { return h, nil }, challenge, parsed)
	if err != nil || credential.Authenticator.CloneWarning {
		return nil, errPasskeyFailed
	}
	key, err := passkeyOf(credential, c.Agent)
	if err != nil {
		return nil, err
	}
	return s.enter(ctx, c, entry{account: a, proved: true, first: func(tx *store.Tx) error { return tx.UsePasskey(ctx, key) }})
}
