package api

import (
	"io"
	"net/http"
)

// What is previewed may run its own scripts, in an origin of its own, and may fetch nothing.
const previewPolicy = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; " +
	"style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// The markup goes into a second frame, which inherits the policy. Where a frame
// may navigate is up to its parent's policy, and the app's would let it reach the API.
//
// No policy covers WebRTC. It is taken away here, but a script could get it
// back from a frame of its own, and so scripts run only when the reader asks.
const previewPage = `<!doctype html>
<html lang="en">
<title>Preview</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<body>
<script>
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  const frame = document.createElement("iframe");
  frame.sandbox = data.scripts ? "allow-scripts" : "";
  frame.title = data.title;
  const prelude = "<script>delete RTCPeerConnection; delete webkitRTCPeerConnection<\/script>";
  frame.srcdoc = (data.scripts ? prelude : "") + data.markup;
  document.body.replaceChildren(frame);
});
</script>
`

// servePreview serves the page in which the app shows HTML and SVG that a model wrote.
func servePreview(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Security-Policy", previewPolicy)
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", "no-cache")
	header.Set("X-DNS-Prefetch-Control", "off")
	_, _ = io.WriteString(w, previewPage)
}
