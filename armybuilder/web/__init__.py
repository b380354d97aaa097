"""The pages. A view reads the request, asks a lower layer, and renders."""
