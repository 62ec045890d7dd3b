"""What schema.org's JSON-LD context (release 30.0) defines, so that it need not be fetched."""

import re

from rdflib import DC, DCTERMS, FOAF, OWL, RDF, RDFS, SKOS, XSD

ADDRESS = re.compile(r"https?://(www\.)?schema\.org(/|/docs/jsonldcontext\.json(ld)?)?")
_VOCABULARY = "http://schema.org/"
_PREFIXES = {"dc": DC, "dct": DCTERMS, "dcterms": DCTERMS, "foaf": FOAF, "owl": OWL}
_PREFIXES |= {"rdf": RDF, "rdfs": RDFS, "skos": SKOS, "xsd": XSD}
# A string is an IRI where one of these properties has it.
_LINKS = """
acquireLicensePage actionableFeedbackPolicy afterMedia archivedAt associatedDisease beforeMedia
benefitsSummaryUrl codeRepository colleague colorSwatch constraintProperty contentUrl
correctionsPolicy discussionUrl diseasePreventionInfo diseaseSpreadStatistics diversityPolicy
diversityStaffingReport documentation downloadUrl duringMedia embedUrl ethicsPolicy gameLocation
gettingTestedInfo hasGS1DigitalLink hasMap hasMolecularFunction healthPlanMarketingUrl image
inCodeSet inDefinedTermSet installUrl isBasedOn isBasedOnUrl isInvolvedInBiologicalProcess
isLocatedInSubcellularLocation isPartOf labelDetails layoutImage license logo mainEntityOfPage map
maps masthead merchantReturnLink missionCoveragePrioritiesPolicy newsUpdatesAndGuidelines
noBylinesPolicy originalMediaLink paymentUrl prescribingInfo productReturnLink
publicTransportClosuresInfo publishingPrinciples quarantineGuidelines relatedLink replyToUrl sameAs
schoolClosuresInfo screenshot sdLicense season serviceUrl shippingSettingsLink significantLink
significantLinks speakable target targetUrl thumbnailUrl tourBookingPage trackingUrl travelBans
unnamedSourcesPolicy url usageInfo verificationFactCheckingPolicy webFeed
"""
CONTEXT = {
    "@vocab": _VOCABULARY,
    "schema": _VOCABULARY,
    "id": "@id",
    "type": "@type",
    **{prefix: str(namespace) for prefix, namespace in _PREFIXES.items()},
    **{name: {"@id": _VOCABULARY + name, "@type": "@id"} for name in _LINKS.split()},
}
