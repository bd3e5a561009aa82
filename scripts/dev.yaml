# The config file of `make dev`. It makes the links that Parley prints lead through Vite.
public_url: http://127.0.0.1:5173/
