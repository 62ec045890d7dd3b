"""CSV, Excel and Parquet files as data frames."""
