"""History: looking back at evenings, players, clues and single games, in both editions.

Read `screens.py` first: it sends each address to the module that draws it. Each of those builds a
`View` (`view.py`), which reads the address's section and filter, and renders the template of its
own name. On a computer, ui/desk/review draws charts under some of these screens.
"""
