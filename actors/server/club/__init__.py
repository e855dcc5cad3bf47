"""The club's tasks, and how connections and routes reach what `actors/club` keeps."""
