"""The last look at a list before the rules apply. A proof about a misread list is wrong, so doubt ends in a question.

`garbled` asks about the encoding, `language` about the rules, and `leftovers` about what entries hold besides a word.
Honest lists have odd entries, such as Porygon2 or Mr. Mime. So a misreading is what most of a list has,
or what a few have among everyday words.
"""
