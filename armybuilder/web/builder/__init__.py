"""The builder, the designer and the glossary."""
