"""The evening as a poster, which client/sharing.js asks for and turns into a picture."""
