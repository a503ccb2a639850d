# Free text.
patterns:
    $Text = *
