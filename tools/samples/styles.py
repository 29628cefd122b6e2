"""Colours and cell formats. Formats combine with |, as in RESULT | PERCENT."""

Style = dict[str, object]

INK = "#1F2937"
NAVY = "#1E3A5F"
GREY = "#5B6472"
RULE = "#D9DEE5"
PALE = "#EEF3F9"
BLUE = "#2A6FBB"
ORANGE = "#D9730D"
SERIES = [BLUE, ORANGE, "#2E8B57", "#B23A6F", "#7456C4", "#1597A5", "#6B5B3E"]

PLAIN: Style = {"font_size": 9, "font_color": INK, "valign": "vcenter"}
LEFT: Style = {"align": "left", "indent": 1}
RIGHT: Style = {"align": "right", "indent": 0}  # Calc draws an indent on this side unevenly
CENTRE: Style = {"align": "center", "indent": 0}
BOLD: Style = {"bold": True}
WRAPPED: Style = {"text_wrap": True, "valign": "top"}

TITLE = PLAIN | BOLD | {"font_size": 16, "font_color": NAVY}
SECTION = PLAIN | BOLD | {"font_size": 10, "font_color": NAVY}
REMARK = PLAIN | {"font_color": GREY}
NOTE = REMARK | WRAPPED
HEADER = PLAIN | BOLD | {"font_color": "#FFFFFF", "bg_color": NAVY, "text_wrap": True}
LABEL = PLAIN | LEFT | {"bottom": 1, "bottom_color": RULE}
NUMBER = LABEL | RIGHT
RESULT = NUMBER | BOLD | {"font_color": NAVY}
SENTENCE = PLAIN | LEFT | WRAPPED | {"bg_color": PALE}
KEY = LABEL | {"font_color": BLUE, "bg_color": PALE}  # a name that a model reads
INPUT = PLAIN | RIGHT | {"bg_color": "#FFF6C2", "border": 1, "border_color": "#E3D27A"}

GOOD: Style = {"font_color": "#14632E", "bg_color": "#DDF3E2"}
BAD: Style = {"font_color": "#A31515", "bg_color": "#FCE0DE"}
DOUBTFUL: Style = {"font_color": "#8A4B00", "bg_color": "#FFE8CC"}

GENERAL: Style = {"num_format": "General"}
TEXT: Style = {"num_format": "@"}
WHOLE: Style = {"num_format": "#,##0"}
TENTHS: Style = {"num_format": "#,##0.0"}
HUNDREDTHS: Style = {"num_format": "#,##0.00"}
FINE: Style = {"num_format": "#,##0.0000"}
PERCENT: Style = {"num_format": "0.0%"}
FINE_PERCENT: Style = {"num_format": "0.000%"}
TYPED_ID: Style = {"num_format": "0"}
TYPED_DECIMAL: Style = {"num_format": "0.0#######"}
TYPED_PERCENT: Style = {"num_format": "0.0####%"}

# The one number format under which Calc reads a typed 1/8 as a number. See layout.yellow.
FRACTION: Style = {"num_format": "# ?/?????"}
