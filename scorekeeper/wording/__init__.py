"""Facts into English. Nothing here is stored, so a rename reaches old scores too."""
