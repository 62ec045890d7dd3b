"""An OWL or RDF ontology as a task."""
