"""The lesson on tricks and pardas."""
