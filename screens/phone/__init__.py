"""The phones: a server on the home network, and the page that it draws for each. See docs/phones.md."""
