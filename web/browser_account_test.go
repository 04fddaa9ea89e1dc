package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/webauthn"
	"github.com/chromedp/chromedp/kb"
)

// fillIn types into the field that has the focus and those after it, and sends the form.
func (b *tab) fillIn(texts ...string) {
	b.t.Helper()
	b.until(`document.activeElement.matches("input")`)
	b.press(strings.Join(texts, kb.Tab), kb.Enter)
}

func TestBrowserSignsUpByKeyboardWithoutJavaScript(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{noJS: true})
	b.open("/signup")
	equal(t, "what a password manager sees", eval[string](b, `$$("#credentials [autocomplete]").map(e => e.type + " " + e.autocomplete).join()`),
		"text username,password new-password")
	b.fillIn("Ann Lee", goodPassword)
	b.until(`text("#refusal").includes("no spaces") && document.activeElement.value === "Ann Lee"`)
	b.open("/signup")
	b.fillIn("Ann", goodPassword)
	b.until(`$$("#codes li").length === 8`)
	b.click("#saved")
	b.until(`text("#account").includes("Ann")`)
	b.open("/account")
	equal(t, "passkeys on plain HTTP", eval[bool](b, `!!$("#passkeys")`), false)
}

func TestBrowserSignsInByPasskey(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, phone)
	b.origin = strings.Replace(s.url, "127.0.0.1", "localhost", 1) // which browsers trust as they do HTTPS
	call(b, webauthn.Enable, webauthn.EnableParams{})
	call(b, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: webauthn.AuthenticatorProtocolCtap2, Transport: webauthn.AuthenticatorTransportInternal,
		HasResidentKey: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
	}})
	// Keeps each answer. The authenticator would take up the username field's offer by itself, so at first there is none.
	b.beforeEachPage(`{
		if (!sessionStorage.offer) PublicKeyCredential.isConditionalMediationAvailable = async () => false;
		addEventListener("formdata", e => { if (e.formData.has("credential")) sessionStorage.answer = e.formData.get("credential") }, true);
	}`)
	signOut := func() {
		b.open("/account")
		b.click("#sign-out")
		b.until(`text("#account").includes("guest")`)
	}
	s.client().signUp("An")
	b.open("/signup")
	b.until(`document.activeElement.id === "username"`)
	b.press("An", kb.Tab, goodPassword)
	b.until(`text("#username-hint").includes("is taken")`)
	b.click("#send") // which goes back to the name, and keeps the password
	b.until(`document.activeElement.id === "username"`)
	b.press(kb.End, "n", kb.Enter)
	b.until(`$("#codes")`)
	b.open("/account")
	b.click("#add-passkey")
	b.says("Your passkey is ready")
	b.click("#add-passkey")
	b.until(`text("#refusal").includes("may have one already")`)
	b.accessible("the account")

	signOut()
	b.open("/signin?next=/account")
	b.accessible("signing in")
	b.click("#use-passkey")
	b.until(`text("#owner") === "Ann"`)
	replay := s.client()
	replay.header.Set("Host", strings.TrimPrefix(b.origin, "http://"))
	answer := eval[string](b, `sessionStorage.answer`)
	equal(t, "the answer is signed", strings.Contains(answer, "signature"), true)
	replay.post("/signin/passkey", "credential", answer).want(http.StatusUnprocessableEntity, "could not be checked")

	signOut()
	eval[bool](b, `!!(sessionStorage.offer = location.href = "/signin?next=/account")`)
	b.until(`text("#owner") === "Ann"`)
	eval[bool](b, `delete sessionStorage.offer`)

	b.click("[name=passkey]")
	b.says("no longer opens")
	signOut()
	b.open("/signin")
	b.click("#use-passkey")
	b.until(`text("#refusal").includes("does not know that passkey")`)
}
