"""The text reader: lines to tokens, tokens to headings and entries, those to a document."""
