"""What the scales of Silhouette Core share."""
